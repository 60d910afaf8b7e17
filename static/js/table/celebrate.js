import { mayAnimate } from "../shared/dom.js";
import { sound } from "../shared/sound.js";
import { newCard } from "./deck.js";

/**
 * Throws a deck into the air.
 * @param {string} [cheer] It only shows, since the result is read out.
 */
export function celebrate(cheer) {
  sound("win");
  if (!mayAnimate()) return;
  const sky = document.createElement("div");
  sky.className = "confetti";
  sky.setAttribute("aria-hidden", "true");
  if (cheer) sky.append(Object.assign(document.createElement("p"), { textContent: cheer }));
  document.body.append(sky);
  const flights = [..."CDHS"].flatMap((suit) => [..."A3579JQK"].map((rank) => toss(sky.appendChild(newCard(rank + suit)))));
  Promise.allSettled(flights).then(() => sky.remove());
}

/** @param {HTMLElement} card */
function toss(card) {
  const [across, up, spin] = [Math.random() * 110 - 55, 55 + Math.random() * 45, Math.random() * 900 - 450];
  const timing = { duration: 1700 + Math.random() * 600, delay: 250 + Math.random() * 900 };
  card.animate({ translate: ["0", `${across}vw`] }, timing);
  card.animate({ marginTop: ["0", `-${up}vh`, "4vh"], easing: ["ease-out", "ease-in"] }, timing);
  return card.animate({ rotate: ["0deg", `${spin}deg`] }, timing).finished;
}
