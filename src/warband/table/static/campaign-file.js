// A whole campaign as one file, out and in.
import { download, notify } from "./dom.js";
import { base, request, upload, view } from "./link.js";

const PIECE = 8_000_000;

export async function exportCampaign() {
  const { battle, setup } = view;
  const answer = await fetch(`${base}campaign/${battle}`).catch(() => null);
  if (answer?.ok) download(`${setup.name}.warband`, await answer.blob());
  else notify(answer ? (await answer.json()).error : "Warband cannot be reached.", { refusal: true });
}

export async function importCampaign(file) {
  const { name, size } = file;
  for (let at = 0; ; at += PIECE) {
    const taken = await upload(`campaign?${new URLSearchParams({ name, at, size })}`, file.slice(at, at + PIECE));
    if (!taken) return;
    if (taken.id) return request("open", { battle: taken.id });
  }
}
