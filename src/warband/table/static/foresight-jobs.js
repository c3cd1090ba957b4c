// Long jobs on the server, and the GM's rough figures for PCs who are only names.
import { send, view, watch } from "./link.js";

// By PC: {ac, hp, damage_per_round}. They stay in this browser, and no battle is changed by them.
export const figures = new Map(JSON.parse(localStorage.figures ?? "[]"));
export const keepFigures = () => (localStorage.figures = JSON.stringify([...figures]));
export const figuresHere = () => Object.fromEntries(view.units.filter((unit) => unit.pc && figures.has(unit.name)).map(({ name }) => [name, figures.get(name)]));

let tickets = 0;

// `report` is the latest word from the job, and `draw` is called whenever anything about it changes.
export function createJob(name, draw) {
  let ticket, revision;
  const job = {
    report: null,
    error: "",
    running: false,
    stale: () => Boolean(job.report) && revision !== view.revision,
    async start(keys = {}) {
      const own = (ticket = ++tickets);
      revision = view.revision;
      Object.assign(job, { report: null, error: "", running: true });
      draw();
      const { error } = await send("foresee", { job: name, ticket, figures: figuresHere(), keys });
      if (error) hear({ ticket: own, error, over: true });
    },
    stop() {
      if (job.running) send("stop-foreseeing", { jobs: [name] });
      ticket = null;
      job.running = false;
      draw();
    },
    forget() {
      Object.assign(job, { report: null, error: "" });
      job.stop();
    },
  };
  function hear(word) {
    if (word.ticket !== ticket) return;
    if (word.error) job.error = word.error;
    if (word.over) job.running = false;
    else if (!word.error) job.report = word;
    draw();
  }
  watch([name], () => hear(view[name]));
  return job;
}
