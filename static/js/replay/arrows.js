// Shows moves on a board before they are made.

import { findAll, get } from "../shared/dom.js";
import { pileIn } from "../table/board.js";
import { ends } from "../table/model/notation.js";
import { taken } from "./captions.js";

/** @import { Board, Frame } from "../network/protocol.js" */

/** @typedef {{kind: string, before: Board, after: Frame}} Shown `kind` is its class. */

const HEAD_PX = 13;

/**
 * @param {HTMLElement} root
 * @param {string} pile
 * @param {number} depth Which card from the top, from 1.
 */
function boxOf(root, pile, depth) {
  const element = pileIn(root, pile) ?? root;
  return (findAll(".card", element).at(-depth) ?? element.querySelector(".vacant") ?? element).getBoundingClientRect();
}

/**
 * A ring round the card that moves, and an arrow to where it goes.
 * @param {HTMLElement} root
 * @param {Shown} shown
 * @param {DOMRect} origin
 * @param {number} pad Keeps two rings round one card apart.
 */
function pathOf(root, { before, after: { move = "", board } }, origin, pad) {
  const { from, to } = move === "d" ? { from: "d", to: "" } : ends(move);
  const source = boxOf(root, from, to ? taken(before, move).length : 1);
  const [left, top] = [source.left - origin.left - pad, source.top - origin.top - pad];
  const ring = `M${left} ${top}h${source.width + 2 * pad}V${boxOf(root, from, 1).bottom - origin.top + pad}H${left}Z`;
  if (!to) return ring;

  const [card] = taken(before, move);
  const foundation = board.foundations.findIndex((code, i) => code !== before.foundations[i] && code[1] === card[1]);
  const target = boxOf(root, to === "f" ? `f${foundation}` : to, 1);
  const [[x1, y1], [x2, y2]] = [source, target].map((box) => [box.left + box.width / 2 - origin.left, box.top + box.height * 0.7 - origin.top]);
  // It bows, so as to cover few of the cards between.
  const [bowX, bowY] = [(x1 + x2) / 2, Math.max(y1, y2) + source.height * (0.35 + pad / 12)];
  const angle = Math.atan2(y2 - bowY, x2 - bowX);
  const barb = (/** @type {number} */ turn) => `${x2 - HEAD_PX * Math.cos(angle + turn)} ${y2 - HEAD_PX * Math.sin(angle + turn)}`;
  return `${ring}M${x1} ${y1}Q${bowX} ${bowY} ${x2} ${y2}M${barb(0.55)}L${x2} ${y2}L${barb(-0.55)}`;
}

/**
 * @param {HTMLElement} root A board that is at rest.
 * @param {Shown[]} moves
 */
export function showArrows(root, moves) {
  const svg = get("#arrows");
  svg.replaceChildren(...moves.flatMap((shown, i) => ["halo", shown.kind].map((name) => {
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("class", name);
    path.setAttribute("d", pathOf(root, shown, svg.getBoundingClientRect(), 2 + 4 * i));
    return path;
  })));
}
