// Runs before the rest of the page has loaded. On a first visit it waits, and leaves the connection to the keys.

import { Python } from "./python.js";
import { isLaterVisit, SOURCE } from "./site.js";

export const earlyPython = isLaterVisit() ? new Python(SOURCE) : undefined;
