// Its first message is the engine's code, and each later one is a Call.
import { loadEngine } from "./engine";

let engine: ReturnType<typeof loadEngine> | undefined;

onmessage = async ({ data }) => {
  if (engine) postMessage((await engine)(data));
  else engine = loadEngine(data, (progress) => postMessage({ progress }));
};
