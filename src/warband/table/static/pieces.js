// The view's units and set-up, as the board wants them.
export function pieces(units, picked) {
  const acting = new Set(units.filter((unit) => unit.acting).map((unit) => unit.name));
  return units
    .filter((unit) => unit.squares.length && !unit.carried)
    .map(({ card, hp, max_hp, ...unit }) => ({
      ...unit,
      active: unit.acting || Boolean(unit.riders?.some((rider) => acting.has(rider))),
      selected: [unit.name, unit.group, ...(unit.riders ?? [])].some((name) => picked.includes(name)),
      down: unit.status === "down",
      health: max_hp ? hp / max_hp : unit.health,
      ...(unit.status === "waiting" && { hidden: true, conditions: [`round ${unit.arrives}`] }),
    }));
}

export function pictureOf(setup, folder) {
  const { image, scale, x, y } = setup.picture ?? {};
  return image && image !== "none" ? { url: `${folder}${image}`, scale: Number(scale), offset: [Number(x), Number(y)] } : null;
}

export const sizeOf = (setup) => [setup.terrain?.[0]?.length ?? 0, setup.terrain?.length ?? 0];
