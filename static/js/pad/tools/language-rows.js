// The rows of Settings for a second language, and for the language of the labels.

import { el } from "../../ui/element.js";
import { t } from "../../ui/labels.js";
import { settingRow } from "../../ui/rows.js";
import { toast } from "../../ui/toast.js";
import { labelLanguage, labelLanguages, loadLabels } from "../language.js";
import { fillModes, languageName, modeLabel } from "../mode-options.js";
import { settings } from "../settings.js";
import { site } from "../site.js";

/** @import { Engine } from "../../engine/engine.js" */

/** @param {Engine} engine */
export function languageRows(engine) {
  const hasSeveral = new Set(site.modes.map(({ model }) => model.language)).size > 1;
  return [
    settingRow("Language of the labels", site.language ? "" : "Model-translated, except for English", labelSelect()),
    hasSeveral && settingRow("Second language", "Suggestions follow whichever you are writing", secondSelect(engine)),
  ];
}

function labelSelect() {
  const options = labelLanguages.map((value) =>
    el("option", { value, text: languageName(value), selected: value === labelLanguage() }),
  );
  const labels = el("select", {}, ...options);
  labels.addEventListener("change", async () => {
    settings.set("labels", labels.value);
    await loadLabels();
    // Not at once: a private text would be lost.
    toast("Reload to change every label.", { label: "Reload", run: () => location.reload() });
  });
  return labels;
}

/** @param {Engine} engine */
function secondSelect(engine) {
  const select = el("select");
  const showCurrent = () => {
    fillModes(select, site, engine.model.mode);
    select.value = engine.model.second ?? "";
    select.ariaBusy = "false";
  };
  select.addEventListener("change", async () => {
    const { value } = select;
    select.ariaBusy = "true";
    try {
      if (await engine.useModel(engine.model.mode, value)) settings.set("second", value);
    } catch (error) {
      const refusal = t("Could not open {name}, so the mode stays as it was.", { name: modeLabel(site, value) });
      toast(`${refusal} ${t(/** @type {Error} */ (error).message)}`);
    }
    showCurrent();
  });
  const stop = engine.on("model", () => (select.isConnected ? showCurrent() : stop()));
  showCurrent();
  return select;
}
