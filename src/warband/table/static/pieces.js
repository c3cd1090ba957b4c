// The view's units and set-up, as the board wants them.
export function pieces(units, picked) {
  return units
    .filter((unit) => unit.squares.length && !unit.carried)
    .map(({ card, hp, max_hp, ...unit }) => ({
      ...unit,
      active: unit.acting || units.some((rider) => rider.acting && unit.riders?.includes(rider.name)),
      selected: picked.includes(unit.name) || picked.includes(unit.group),
      down: unit.status === "down",
      health: max_hp ? hp / max_hp : unit.health,
    }));
}

export function pictureOf(setup, folder) {
  const { image, scale, x, y } = setup.picture ?? {};
  return image && image !== "none" ? { url: `${folder}${image}`, scale: Number(scale), offset: [Number(x), Number(y)] } : null;
}

export const sizeOf = (setup) => [setup.terrain?.[0]?.length ?? 0, setup.terrain?.length ?? 0];
