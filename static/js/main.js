// Wires the parts of the page together.

import { mountEngineControls } from "./engine/controls.js";
import { startEngine } from "./engine/engine.js";
import { byId } from "./ui/element.js";

byId("no-scripts").remove();
mountEngineControls(startEngine());
