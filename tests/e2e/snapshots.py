"""Python's memory, saved by one first visit, from which other contexts start as a later visit does."""

from tests.e2e.browsing import wait_until_kept_offline

_SAVE = """async () => {
  const kept = await caches.match("snapshot", { cacheName: `foreword:${location.pathname}:snapshot` });
  const href = URL.createObjectURL(await kept.blob());
  Object.assign(document.createElement("a"), { href, download: "snapshot" }).click();
  return Object.fromEntries(kept.headers);
}"""
_STORE = """async ([cacheName, key, headers]) => {
  const { body } = await fetch("bytes", { cache: "no-store" });
  try {
    await (await caches.open(cacheName)).put(key, new Response(body, { headers }));
  } catch {} // some tests refuse storage
}"""


class Snapshot:
    def __init__(self, browser, site_url):
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(site_url)
            wait_until_kept_offline(page)
            with page.expect_download() as download:
                self._headers = page.evaluate(_SAVE)
            self._bytes = download.value.path().read_bytes()
        self._key = f"{site_url}snapshot"

    def give(self, page, host, storage):
        """Put it in the caches of the host's origin, whose names begin with `storage`."""
        page.goto(host.publish({"index.html": b"", "bytes": self._bytes}, "/snapshot/"))
        page.evaluate(_STORE, [f"{storage}snapshot", self._key, self._headers])
