// Zooming the map and scrolling it to a hex.

const viewport = byId("viewport");
const mapSvg = viewport.querySelector("svg");
const MAP_WIDTH = mapSvg.viewBox.baseVal.width;
const NARROWEST_TO_TAP = 0.55 * MAP_WIDTH;
const LEGIBLE_WIDTH = 0.72 * MAP_WIDTH;
const WIDEST = 2 * MAP_WIDTH;

const hexElement = (hex) => mapSvg.querySelector(`[data-hex="${hex}"]`);
const mapWidth = () => mapSvg.getBoundingClientRect().width;

// What is in the middle of the frame stays there.
function zoomTo(width) {
  const { clientWidth, clientHeight, scrollLeft, scrollTop } = viewport;
  const before = mapWidth();
  const whole = Math.min(clientWidth, (clientHeight * MAP_WIDTH) / mapSvg.viewBox.baseVal.height);
  mapSvg.style.width = `${Math.max(whole, Math.min(width, WIDEST))}px`;
  const factor = mapWidth() / before;
  const middle = Math.min(clientWidth, before) / 2;
  viewport.scrollTo(
    (scrollLeft + middle) * factor - clientWidth / 2,
    (scrollTop + clientHeight / 2) * factor - clientHeight / 2,
  );
}

function centreOn(hex) {
  const box = hexElement(hex).getBoundingClientRect();
  const frame = viewport.getBoundingClientRect();
  const [top, bottom] = [Math.max(frame.top, 0), Math.min(frame.bottom, innerHeight)];
  // If little of the frame is on the screen, the player will scroll to all of it.
  const middle = bottom - top > box.height * 2 ? (top + bottom) / 2 : frame.top + frame.height / 2;
  viewport.scrollBy(box.left + box.width / 2 - frame.left - frame.width / 2, box.top + box.height / 2 - middle);
}

function zoomIn(hex) {
  if (mapWidth() < NARROWEST_TO_TAP) zoomTo(LEGIBLE_WIDTH);
  centreOn(hex);
}

byId("zoom-in").onclick = () => zoomTo(mapWidth() * 1.35);
byId("zoom-out").onclick = () => zoomTo(mapWidth() / 1.35);
byId("zoom-in").parentNode.hidden = false;
