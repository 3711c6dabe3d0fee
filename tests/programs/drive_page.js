// Added to the end of a report. It uses the page as a reader would, and writes down what it sees.
{
  const seen = {};
  const all = (selector) => [...document.querySelectorAll(selector)];
  const names = () => all("#grid tbody th button").map((button) => button.textContent);
  const type = (text) => {
    document.getElementById("search").value = text;
    document.getElementById("search").dispatchEvent(new Event("input"));
  };
  const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));

  seen.rows = names();
  seen.cells = all("#grid tbody tr:first-child td").map((cell) => cell.textContent);
  seen.bars = all("#histogram button:enabled").map((bar) => bar.ariaLabel);
  seen.clusters = all("#clusters li").map((item) => item.textContent);
  seen.causes = all("#causes tr").map((row) => row.textContent);
  seen.rates = all("#rates tr").map((row) => row.textContent);
  all("#grid thead button")[1].click();
  seen.byTotal = names();
  press("/");
  seen.focused = document.activeElement.id;
  type("小明");
  seen.found = names();
  all("#clusters button")[0]?.click();
  seen.alike = names();
  all("#causes button")[0]?.click();
  seen.sameCause = names();
  all("#grid tbody th button")[0].click();
  seen.detail = document.getElementById("detail-body").textContent;
  press("j");
  seen.next = document.getElementById("detail-title").textContent;
  seen.injected = all("img, b").length;
  document.documentElement.textContent = `SEEN${encodeURIComponent(JSON.stringify(seen))}SEEN`;
}
