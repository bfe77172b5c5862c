'use strict';
// Shows recorded frames. Every text goes in as a text node, so none can be taken for markup.

const $ = id => document.getElementById(id);
const { setting, names, steps, takes, leftOut } = JSON.parse($('data').textContent);
const PLAY_MILLIS = 2500;

let current = 0;
let playing = null;

function el(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter(child => child));
  return element;
}

const unseen = text => el('span', 'unseen', text);

// The drawings

function drawEntry(entry, key) {
  const chip = el('span', 'entry', el('b', '', names[entry.id]), key && el('time', '', key),
    entry.note && el('small', '', entry.note), entry.changed && unseen(', changed'));
  chip.classList.toggle('changed', entry.changed);
  chip.classList.toggle('closed', entry.closed);
  chip.dataset.id = entry.id;
  return chip;
}

function drawWheel({ places }) {
  const next = Math.min(...places.filter(place => place.time && place.entries.length).map(place => place.at));
  return el('ol', 'wheel', ...places.map((place, index) => {
    const row = el('li', '', el('span', '', place.name), el('time', '', place.time),
      el('div', 'entries', ...place.entries.map(entry => drawEntry(entry)), !place.entries.length && unseen('empty')));
    row.classList.toggle('next', place.at === next);
    row.classList.toggle('level', index > 0 && place.level !== places[index - 1].level);
    return row;
  }));
}

function drawHeap({ places, arity }) {
  const drawNode = index => {
    const place = places[index];
    const first = arity * index + 1;
    const children = places.slice(first, first + arity).map((_, child) => drawNode(first + child));
    const chips = place.entries.map(entry => drawEntry(entry, place.time));
    chips[0]?.prepend(el('small', '', place.name));
    return el('li', '', ...chips, children.length && el('ol', '', ...children));
  };
  return el('ol', 'heap tree', drawNode(0));
}

function drawLists({ places }) {
  return el('div', 'lists', ...places.map(place => el('div', '',
    el('p', '', place.name, place.time && ` comes up at ${place.time}`),
    el('small', 'end', 'head'),
    el('ol', '', ...place.entries.map(entry => el('li', '', drawEntry(entry)))),
    el('small', 'end', 'tail'))));
}

function draw(frame) {
  const isEmpty = frame.shape === 'LIST' ? frame.places.every(place => !place.entries.length) : !frame.places.length;
  return isEmpty ? el('p', 'empty', 'empty') : { WHEEL: drawWheel, HEAP: drawHeap, LIST: drawLists }[frame.shape](frame);
}

/** Replaces a drawing. A connection that is in one place before and after glides from the one to the other. */
function glide(parent, drawing, animated) {
  const boxes = () => {
    const chips = [...parent.querySelectorAll('.entry')];
    const lone = chips.filter(chip => chips.filter(other => other.dataset.id === chip.dataset.id).length === 1);
    return new Map(lone.map(chip => [chip.dataset.id, { chip, box: chip.getBoundingClientRect() }]));
  };
  const before = animated && !matchMedia('(prefers-reduced-motion: reduce)').matches ? boxes() : new Map();
  parent.replaceChildren(drawing);
  if (drawing.offsetWidth > parent.clientWidth) {
    drawing.classList.replace('tree', 'outline');
  }
  for (const [id, { chip, box }] of boxes()) {
    const old = before.get(id)?.box;
    if (old) {
      chip.animate({ translate: [`${old.left - box.left}px ${old.top - box.top}px`, '0 0'] }, { duration: 500, easing: 'ease-in-out' });
    }
  }
}

// The panels

function labelOf(take) {
  return take.name === `${take.family}-classic` ? 'classic'
    : take.name === take.family && take.kind === 'TUNED' ? 'tuned' : take.name;
}

function makePanel(title) {
  const variants = takes.filter(take => take.panel === title);
  const panel = {
    variants,
    take: variants[0],
    buttons: variants.map(take => el('button', '', labelOf(take))),
    about: el('p', 'about'),
    line: el('p', 'line'),
    drawing: el('div', 'drawing'),
    caption: el('figcaption', ''),
    evicted: el('p', 'evicted'),
  };
  panel.buttons.forEach((button, index) => button.onclick = () => {
    panel.take = variants[index];
    show(current);
  });
  const choice = el('div', 'choice', ...panel.buttons);
  choice.role = 'group';
  choice.ariaLabel = `Variant of ${title}`;
  const section = el('section', '', el('div', 'title', el('h2', '', title), variants.length > 1 && choice),
    panel.about, panel.line, el('figure', '', panel.drawing, panel.caption), panel.evicted);
  section.ariaLabel = title;
  section.dataset.family = variants[0].family;
  $('panels').append(section);
  return panel;
}

const acts = (take, step) => take.frames.some(frame => frame.step === step);

function showPanel(panel, animated) {
  const past = panel.take.frames.filter(frame => frame.step <= current);
  const frame = past.at(-1);
  const awake = frame.step === current;
  const quiet = place => ({ ...place, entries: place.entries.map(entry => ({ ...entry, changed: false })) });
  panel.buttons.forEach((button, index) => button.ariaPressed = panel.variants[index] === panel.take);
  panel.about.textContent = panel.take.description;
  panel.line.textContent = awake ? frame.line : frame.wakeUp ? `Asleep until ${frame.wakeUp}.` : 'Asleep, with nothing to wait for.';
  panel.line.classList.toggle('asleep', !awake);
  panel.caption.textContent = frame.caption;
  glide(panel.drawing, draw(awake ? frame : { ...frame, places: frame.places.map(quiet) }), animated);
  const evicted = past.flatMap(({ step, evictions }) => evictions.map(({ id, verdict, early }) => {
    const chip = drawEntry({ id, note: verdict, changed: step === current, closed: false });
    chip.classList.toggle('early', early);
    return chip;
  }));
  panel.evicted.replaceChildren('Evicted:', ...(evicted.length ? evicted : [' nobody']));
}

// The timeline

const [start, end] = [steps[1], steps.at(-1)];
const share = at => Math.min(1, Math.max(0, (at - start.at) / (end.at - start.at || 1)));
const percent = fraction => `${100 * fraction}%`;

function makeLane(id) {
  const events = steps.filter(step => step.id === id);
  const lane = el('div', 'lane');
  events.forEach((event, index) => {
    const mark = el('span', `mark ${event.kind}`, event.kind === 'CLOSE' && '×');
    const bar = el('span', 'bar');
    const until = event.kind === 'CLOSE' ? event.at : Math.min(event.at + event.timeout, events[index + 1]?.at ?? Infinity);
    mark.style.left = bar.style.left = percent(share(event.at));
    bar.style.width = percent(share(until) - share(event.at));
    lane.append(bar, mark);
  });
  lane.append(el('span', 'hand'));
  lane.onclick = click => {
    const box = lane.getBoundingClientRect();
    const distance = step => Math.abs(share(steps[step].at) - (click.clientX - box.left) / box.width);
    go(stops().slice(1).reduce((best, step) => distance(step) < distance(best) ? step : best));
  };
  return lane;
}

// Stepping

/** The steps at which something happens in a panel as it is now set, and the present one. */
const stops = () => [...steps.keys()].filter(step => step === current || panels.some(panel => acts(panel.take, step)));
const neighbour = by => stops()[stops().indexOf(current) + by];
const variantOf = (panel, kind) => panel.variants.find(take => take.kind === kind);

function show(step) {
  const moved = step !== current;
  current = step;
  const { at, time, heading } = steps[step];
  const shown = stops();
  const position = shown.indexOf(step);
  const title = step === 0 ? heading : `${time}, ${heading}`;
  $('time').textContent = step === 0 ? '' : time;
  $('heading').textContent = heading;
  $('count').textContent = `${position} / ${shown.length - 1}`;
  Object.assign($('slider'), { max: shown.length - 1, value: position, ariaValueText: title });
  $('back').ariaDisabled = position === 0;
  $('step').ariaDisabled = position === shown.length - 1;
  $('lanes').style.setProperty('--now', percent(share(at)));
  for (const kind of ['CLASSIC', 'TUNED']) {
    $(kind).ariaPressed = panels.every(panel => panel.take === (variantOf(panel, kind) ?? panel.take));
  }
  panels.forEach(panel => showPanel(panel, moved));
  // While it plays there is no time to read every panel aloud.
  const lines = playing ? [] : panels.filter(panel => acts(panel.take, step)).map(panel => `${panel.take.name}: ${panel.line.textContent}`);
  $('spoken').textContent = [`${title}.`, ...lines].join(' ');
}

function pause() {
  clearInterval(playing);
  playing = null;
  $('play').textContent = 'Play';
}

function go(step) {
  pause();
  show(step ?? current);
}

function playOrPause() {
  if (playing) {
    return pause();
  }
  const advance = () => {
    show(neighbour(1) ?? 0);
    if (neighbour(1) === undefined) {
      pause();
    }
  };
  playing = setInterval(advance, PLAY_MILLIS);
  $('play').textContent = 'Pause';
  advance();
}

function choose(kind) {
  panels.forEach(panel => panel.take = variantOf(panel, kind) ?? panel.take);
  show(current);
}

const panels = [...new Set(takes.map(take => take.panel))].map(makePanel);
$('setting').textContent = setting;
$('leftOut').append(...leftOut.map(line => el('li', '', `${line}.`)));
$('lanes').append(...names.flatMap((name, id) => [el('b', '', name), makeLane(id)]),
  el('div', 'axis', el('span', '', start.time), el('span', '', end.time)));
$('kinds').hidden = !panels.some(panel => variantOf(panel, 'CLASSIC') && variantOf(panel, 'TUNED'));
$('back').onclick = () => go(neighbour(-1));
$('step').onclick = () => go(neighbour(1));
$('play').onclick = playOrPause;
$('slider').oninput = () => go(stops()[$('slider').value]);
$('CLASSIC').onclick = () => choose('CLASSIC');
$('TUNED').onclick = () => choose('TUNED');

const keys = new Map([
  ['arrowleft', $('back').onclick], ['arrowright', $('step').onclick], [' ', playOrPause],
  ['home', () => go(0)], ['end', () => go(stops().at(-1))],
  ['c', $('CLASSIC').onclick], ['t', $('TUNED').onclick],
]);
document.onkeydown = event => {
  const action = keys.get(event.key.toLowerCase());
  // Space presses the button that has the focus, and the arrows scroll a wide drawing that has it.
  const taken = event.target.matches(event.key === ' ' ? 'button' : '.drawing');
  if (action && !taken && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    action();
  }
};
// A button that was clicked, and not reached by keyboard, gives up the focus, so that Space still plays.
document.onclick = click => {
  if (click.detail > 0) {
    click.target.closest('button')?.blur();
  }
};
onresize = () => panels.forEach(panel => showPanel(panel, false));
show(0);
