// Keeps a page's ticked answers in the browser, and counts the right ones wherever a page asks.

function keepAnswers() {
  const read = () => { try { return JSON.parse(localStorage.getItem("gaviz answers 1")) ?? {}; } catch { return {}; } };
  const restore = () => {
    const kept = read();
    for (const input of document.querySelectorAll(".gv-check input")) if (kept[input.name]?.value === input.value) input.checked = true;
    for (const mark of document.querySelectorAll("[data-checks]")) {
      const names = mark.dataset.checks.split(" ").filter(Boolean);
      const right = names.filter((name) => kept[name]?.right).length;
      const words = !right ? "" : right === names.length ? "✓ done" : `${right} of ${names.length} checks`;
      if (mark.textContent !== words) mark.textContent = words;
    }
  };
  restore();
  if (document.gavizKeeps) return;
  document.gavizKeeps = true;
  new MutationObserver((changes) => changes.every(({ target }) => target.closest?.(".gv")) || restore()).observe(document.body, { childList: true, subtree: true });
  document.addEventListener("change", ({ target }) => {
    if (!target.matches(".gv-check input")) return;
    const answer = { value: target.value, right: target.parentNode.classList.contains("right") };
    try { localStorage.setItem("gaviz answers 1", JSON.stringify({ ...read(), [target.name]: answer })); } catch {}
    restore();
  });
}
