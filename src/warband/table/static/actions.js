// A unit's offers, likeliest first. The likeliest targets are buttons, so that most actions take one click.
import { button, flags, h, kbd } from "./dom.js";

export const OFFER_KEYS = ["q", "w", "e", "r", "t"];
const MOST_CHIPS = 3;
const MOST_CHIPS_AIMING = 12;
const MOST_LEGAL = 5;

// Legal targets, with a group in place of its members wherever `groupOf` gives one.
export function legalTargets(offer, groupOf) {
  return [...new Set(offer.targets.filter(([, whyNot]) => !whyNot).map(([name]) => groupOf(offer, name) ?? name))];
}

// `choose(offer)` begins it, `aim(offer, name)` does it to that target, and `options(offer)` opens its form.
// `point(offer, name)` is told what the pointer is over, and null when it leaves.
export function drawActions(offers, { choose, aim, options, point = () => {}, groupOf = () => null, chosen, sighted, unfolded, onUnfold }) {
  const hovering = (offer, name) => {
    const [on, off] = [() => point(offer, name), () => point(null)];
    return { onpointerenter: on, onfocus: on, onpointerleave: off, onblur: off };
  };
  const draw = (offer, index) => {
    const aiming = offer === chosen;
    const targets = offer.pick === "target" ? legalTargets(offer, groupOf) : [];
    const chip = (name) =>
      button(name, () => aim(offer, name), { class: flags({ chip: true, sighted: aiming && name === sighted }), ariaLabel: `${offer.label} → ${name}`, ...hovering(offer, name) });
    const label = [kbd(OFFER_KEYS[index]?.toUpperCase()), h("span", offer.label)];
    return h("li.offer", { class: flags({ barred: offer.why_not, aiming }) },
      button(label, () => choose(offer), { class: "name", ...hovering(offer, null) }),
      h(".chips", targets.slice(0, aiming ? MOST_CHIPS_AIMING : MOST_CHIPS).map(chip)),
      options && button("…", () => options(offer), { class: "quiet", title: "With options", ariaLabel: `Options for ${offer.label}` }),
      offer.why_not && h("small", offer.why_not));
  };
  const rows = offers.map(draw);
  const legal = offers.filter((offer) => !offer.why_not).length;
  const lead = rows.splice(0, Math.min(MOST_LEGAL, legal));
  const summary = h("summary", lead.length ? `${rows.length} more` : `${rows.length} actions, none legal now`);
  const more = h("details.aside", { open: unfolded, ontoggle: () => onUnfold?.(more.open) }, summary, h("ul", rows));
  return h("section.actions", { ariaLabel: "Actions" }, h("ul", lead), rows.length > 0 && more);
}
