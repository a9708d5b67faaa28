// Read aloud. Many voices are online services, which would upload the text: only local ones are used.

import { toast } from "../ui/toast.js";

const VOICES_WAIT_MS = 1000;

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

/** The device's voice for a language, in the user's own region if there is one. @param {string} language */
async function localVoice(language) {
  const base = (/** @type {string} */ tag) => tag.toLowerCase().split(/[-_]/)[0];
  const voices = (await listVoices()).filter((voice) => voice.localService && base(voice.lang) === base(language));
  const regional = voices.find((voice) => voice.lang.replace("_", "-") === navigator.language);
  return voices.find((voice) => voice.default) ?? regional ?? voices.at(0);
}

/** Reads the selection, or else all the text; a second press stops. @param {HTMLTextAreaElement} textarea @param {HTMLElement} button */
export async function toggleReading(textarea, button) {
  if (button.ariaPressed === "true") {
    button.ariaPressed = "false";
    return speechSynthesis.cancel();
  }
  const text = textarea.value.slice(textarea.selectionStart, textarea.selectionEnd) || textarea.value;
  if (!text.trim()) return toast("Write something first");
  const voice = await localVoice(textarea.lang);
  if (!voice) return toast("This device has no voice of its own for this language. Online voices are never used.");

  const utterance = new SpeechSynthesisUtterance(text);
  utterance.voice = voice;
  utterance.lang = voice.lang;
  utterance.addEventListener("end", () => button.setAttribute("aria-pressed", "false"));
  utterance.addEventListener("error", ({ error }) => {
    button.ariaPressed = "false";
    if (error !== "interrupted" && error !== "canceled") toast(`Could not read aloud (${error})`);
  });
  button.ariaPressed = "true";
  speechSynthesis.speak(utterance);
}
