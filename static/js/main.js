// Wires the parts of the page together.

import { byId } from "./ui/element.js";

byId("no-scripts").remove();
