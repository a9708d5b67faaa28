// Read aloud. Many voices are online services, which would upload the text: only local ones are used.

import { baseLanguage, languageTag } from "../../engine/site.js";
import { confirmDialog } from "../../ui/dialog.js";
import { t } from "../../ui/labels.js";
import { toast } from "../../ui/toast.js";

const VOICES_WAIT_MS = 1000;

let agreed = false;

/** Some browsers list their voices only a moment after they are first asked. */
async function listVoices() {
  if (!("speechSynthesis" in window)) return [];
  if (speechSynthesis.getVoices().length === 0) {
    await new Promise((resolve) => {
      speechSynthesis.addEventListener("voiceschanged", resolve, { once: true });
      setTimeout(resolve, VOICES_WAIT_MS);
    });
  }
  return speechSynthesis.getVoices();
}

/**
 * How to speak a language with the device's own voices, in the user's own region if there is one.
 * @param {string} language
 * @returns {Promise<{voice: SpeechSynthesisVoice | null, lang: string} | undefined>}
 */
async function localVoice(language) {
  const all = await listVoices();
  const voices = all.filter((voice) => voice.localService && baseLanguage(voice.lang) === baseLanguage(language));
  if (voices.length === 0) return undefined;
  const regional = voices.find((voice) => languageTag(voice.lang) === navigator.language);
  // Safari calls every voice the default, and lists joke voices first. Given only a language, the system chooses.
  if (all.length > 1 && all.every((voice) => voice.default && voice.localService)) {
    return { voice: null, lang: (regional ?? voices[0]).lang };
  }
  const voice = voices.find((voice) => voice.default) ?? regional ?? voices[0];
  return { voice, lang: voice.lang };
}

/** Android calls every voice local, even one that is not, so there the user decides. */
async function mayRead() {
  if (!/Android/.test(navigator.userAgent)) return true;
  const risk = t(
    "Android does not say if its voice works on the device or online, so its speech service may upload this text.",
  );
  const advice = t("You can choose an offline voice in Android’s text-to-speech settings.");
  agreed ||= await confirmDialog("Use Android’s voice?", `${risk} ${advice}`, "Read it");
  return agreed;
}

/** Reads the selection, or else all the text; a second press stops. @param {HTMLTextAreaElement} textarea @param {HTMLElement} button */
export async function toggleReading(textarea, button) {
  if (button.ariaPressed === "true") {
    button.ariaPressed = "false";
    return speechSynthesis.cancel();
  }
  const text = textarea.value.slice(textarea.selectionStart, textarea.selectionEnd) || textarea.value;
  if (!text.trim()) return toast("Write something first");
  const local = await localVoice(textarea.lang);
  if (!local) return toast("This device has no voice of its own for this language.");
  if (!(await mayRead())) return;

  const utterance = new SpeechSynthesisUtterance(text);
  utterance.voice = local.voice;
  utterance.lang = local.lang;
  utterance.addEventListener("end", () => button.setAttribute("aria-pressed", "false"));
  utterance.addEventListener("error", ({ error }) => {
    button.ariaPressed = "false";
    if (error !== "interrupted" && error !== "canceled") toast(t("Could not read aloud ({reason})", { reason: error }));
  });
  button.ariaPressed = "true";
  speechSynthesis.speak(utterance);
}
