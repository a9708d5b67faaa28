"""Using the menu's personal dialogs, and looking into the page's storage."""

import json
import re

from playwright.sync_api import expect

from tests.e2e.writing import Pad

# Everything in every database and in both key-value stores, as one string.
STORED = """async () => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const all = [{ ...localStorage }, { ...sessionStorage }];
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    for (const store of database.objectStoreNames)
      all.push(await done(database.transaction(store).objectStore(store).getAll()));
    database.close();
  }
  return JSON.stringify(all);
}"""


class Person(Pad):
    def write(self, text):
        """Type a line with correction off, and finish it so that all of it is committed."""
        self.set("strength", 0).area.focus()
        self.type(text).press("Enter")
        expect(self.area).to_have_value(re.compile(f"{re.escape(text)}\n$", re.IGNORECASE))
        self.area.blur()
        return self

    def menu(self, item):
        self.close_dialog()
        self.page.get_by_role("button", name="Menu").click()
        self.page.get_by_role("button", name=item).click()
        dialog = self.page.get_by_role("dialog", name=item)
        expect(dialog).to_be_visible()
        return dialog

    def close_dialog(self):
        self.page.bring_to_front()  # clicks wait for frames, and a background tab has few
        for close in self.page.get_by_role("button", name="Close", exact=True).all():
            close.click()

    def notice(self, name):
        return self.page.locator(f'[data-notice="{name}"]')

    def suggests(self, text, word):
        self.close_dialog()
        self.start(text)
        expect(self.slot(word)).to_be_visible()
        return self

    def stored(self):
        return self.page.evaluate(STORED)

    def wait_until_stored(self, text, present=True):
        for _ in range(300):
            if (text in self.stored()) == present:
                return self
            self.page.wait_for_timeout(50)
        raise AssertionError(f"{text!r} is {'not' if present else 'still'} in {self.stored()}")

    def export(self):
        with self.page.expect_download() as download:
            self.menu("My data").get_by_role("button", name="Export").click()
        return json.loads(download.value.path().read_text(encoding="utf-8"))

    def upload(self, label, data, name="file.json"):
        """Choose a file in My data, and return what the page says of it."""
        dialog = self.menu("My data")
        with self.page.expect_file_chooser() as chooser:
            dialog.get_by_role("button", name=label).click()
        buffer = data if isinstance(data, bytes) else json.dumps(data).encode()
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": buffer})
        outcome = dialog.locator(".outcome")
        expect(outcome).not_to_be_empty()
        return outcome.inner_text()
