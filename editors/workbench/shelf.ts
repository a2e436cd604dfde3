// The projects that this browser keeps. Each has a key of its own, so tabs do not undo each other's work.
import { Project, projectOf } from "./project";

const prefix = "gpssc.model.";
const lastOpened = "gpssc.last";

/** A browser may refuse storage, or have no room. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const shelf = {
  get: (key: string): Project | undefined => attempt(() => projectOf(JSON.parse(localStorage.getItem(key) ?? ""))),

  /** False if it could not be kept. */
  put: (key: string, project: Project): boolean => attempt(() => (localStorage.setItem(key, JSON.stringify(project)), true)) ?? false,

  remove: (key: string) => attempt(() => localStorage.removeItem(key)),

  /** The oldest first. */
  keys: (): string[] => attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix)).sort()) ?? [],

  /** That of its twin, or else a new one. */
  keyFor: (project: Project): string => shelf.keys().find((key) => JSON.stringify(shelf.get(key)) === JSON.stringify(project))
    ?? `${prefix}${Date.now()}.${Math.random().toString(36).slice(2)}`,

  /** In this tab, or else in any. */
  lastKey: (): string | undefined => attempt(() => sessionStorage.getItem(lastOpened) ?? localStorage.getItem(lastOpened) ?? undefined),

  noteOpened: (key: string) => attempt(() => [sessionStorage, localStorage].forEach((storage) => storage.setItem(lastOpened, key))),
};
