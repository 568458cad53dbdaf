// Remembers the language that an address last named, and asks for it on a later visit, such as the next scan of a
// QR code. It runs before the page is drawn. An address that names a language is never replaced, so it cannot loop.
try {
  const page = document.documentElement;
  const url = new URL(location.href);
  const named = url.searchParams.get("lang");
  const remembered = localStorage.getItem("chesshost-language");
  if (named !== null) {
    if (page.lang.slice(0, 2) === named.slice(0, 2).toLowerCase()) localStorage.setItem("chesshost-language", page.lang);
  } else if (remembered && remembered !== page.lang) {
    page.hidden = true;
    url.search += `${url.search && "&"}lang=${remembered}`;
    location.replace(url);
  }
} catch {
  // Storage is switched off: the choice lasts while links are followed.
}
