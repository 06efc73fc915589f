// Brings to life each replay on the page that has not started yet.
for (const replay of document.querySelectorAll(".rummy44-replay:not([data-step])")) {
  const find = (selector) => replay.querySelector(selector);
  const { start, comments, pieces, sides } = JSON.parse(find("script").textContent);
  const slider = find("input");
  const chooser = find("select");
  const last = Number(slider.max);
  let step = 0;

  // A picture is a list of piece numbers. `-length, from` copies from the picture before.
  const unpack = (frames) => {
    let before = [];
    return frames.map((changes) => {
      const now = [];
      for (let i = 0; i < changes.length; i++) {
        const code = changes[i];
        if (code >= 0) now.push(code);
        else now.push(...before.slice(changes[++i], changes[i] - code));
      }
      return (before = now);
    });
  };

  const target = { first: () => 0, back: () => step - 1, next: () => step + 1, last: () => last };
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
  const within = (wanted) => Math.max(0, Math.min(last, wanted));
  const buttons = replay.querySelectorAll("button");

  const show = (wanted) => {
    replay.dataset.step = slider.value = step = within(wanted);
    const side = sides[chooser ? chooser.selectedIndex : 0];
    side.unpacked ??= unpack(side.pictures);
    // The picture is our own markup. Everything else goes in as text.
    find(".rummy44-table").innerHTML = side.unpacked[step].map((n) => pieces[n]).join("");
    const sentences = side.narration[step].map((n) =>
      Object.assign(document.createElement("li"), { textContent: pieces[n] }),
    );
    find(".rummy44-narration").replaceChildren(...sentences);
    find(".rummy44-comment").textContent = comments[step] ?? "";
    find(".rummy44-count").textContent = `${start + step} / ${start + last}`;
    // A button that was really disabled would drop the focus, and the keys with it.
    for (const button of buttons) {
      button.setAttribute("aria-disabled", within(target[button.dataset.go]()) === step);
    }
  };

  for (const button of buttons) {
    button.addEventListener("click", () => show(target[button.dataset.go]()));
  }
  slider.addEventListener("input", () => show(Number(slider.value)));
  chooser?.addEventListener("change", () => show(step));
  // Inside somebody else's page, the keys are ours only while we have the focus.
  (replay.closest(".rummy44-page") ?? replay).addEventListener("keydown", (event) => {
    const go = keys[event.key];
    if (!go || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    show(target[go]());
  });
  find(".rummy44-controls").hidden = false;
  show(0);
}
