// Opens the view that the URL names, and keeps it up to date. A view is
// `{ element, title, searches, load(), draw() }`: `load` asks and shows, and `draw` shows again for a search.
(() => {
  const RETRY_MS = 1000;
  const [home, search, status, notices, main] = ["home", "search", "status", "notices", "view"].map((id) => document.getElementById(id));
  // For each URL that was seen, its scroll and its focus.
  const [scrolls, focuses] = [new Map(), new Map()];
  let view = null;

  function showState(isGone) {
    const errors = game?.problems.filter(({ severity }) => severity === "error") ?? [];
    const state = isGone ? "Offline" : isReport ? "Report" : game.stale ? "Out of date" : "Live";
    status.textContent = state;
    status.dataset.state = state;
    const gone = ["The server is gone. Run ", h("code", {}, "cargo loot serve"), " again, and this page will carry on."];
    const title = counted(errors.length, "error") + (game?.stale ? ". These are the last good figures." : "");
    fill(
      notices,
      isGone && h("p", { class: "notice warning" }, gone),
      errors.length > 0 && h("div", { class: "notice error" }, h("b", {}, title), problemList(errors)),
    );
  }

  async function loadGame() {
    const answer = await ask("game");
    const byId = new Map(answer.tables.map((table) => [table.id, table]));
    game = { ...answer, byId, itemNames: new Set(answer.items.map(({ name }) => name)) };
    fill(home, h("bdi", {}, game.name));
    showState(false);
  }

  async function open() {
    const [before, wasOpen] = [urlOf(route.kind, route.name), view !== null];
    focuses.set(routeUrl(), noteFocus(main));
    Object.assign(route, readRoute());
    const [scroll, restoreFocus] = history.state?.isSeen ? [scrolls.get(routeUrl()), focuses.get(routeUrl())] : [];
    history.replaceState({ isSeen: true }, "");
    search.value = route.query.get("q") ?? "";
    if (wasOpen && before === urlOf(route.kind, route.name)) return view.load();

    const make = route.kind === "table" ? tableView : route.kind === "item" ? itemView : overview;
    const opened = (view = make(route.name));
    document.title = present([view.title, game.name]).join(" · ");
    search.placeholder = view.searches;
    main.replaceChildren(view.element);
    if (wasOpen) main.focus({ preventScroll: true });
    await view.load();
    if (view !== opened) return;
    scrollTo(0, scroll ?? 0);
    if (document.activeElement === main && restoreFocus?.()) document.activeElement.scrollIntoView({ block: "nearest" });
  }

  async function follow() {
    for (let isGone = false; ; ) {
      try {
        // A server that was started again counts its versions afresh.
        if (!isGone && (await ask("changes", { version: game.version })).version === game.version) continue;
        await loadGame();
        isGone = false;
        view.load();
      } catch (error) {
        if (!isGone && error.is_gone) showState(true);
        isGone = true;
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }

  const firstMatch = () => main.querySelector(".listing").querySelector("tbody th a, .foot a");
  search.addEventListener("input", () => {
    stepTo({ q: search.value || null, show: null, item_show: null });
    view?.draw();
    // A phone's keyboard covers the lower half of the screen.
    const list = main.querySelector(".listing")?.closest("section");
    const { top, bottom } = (firstMatch() ?? list)?.getBoundingClientRect() ?? {};
    if (top < notices.getBoundingClientRect().bottom || bottom > innerHeight / 2) list.scrollIntoView();
  });
  search.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") firstMatch()?.click();
    else firstMatch()?.focus();
  });
  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches?.("input:is([type=text], [type=search])");
    if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.focus();
    search.select();
  });

  // The bar and the errors stay at the top, and must not cover what the focus moves to.
  const keepClear = () => (document.documentElement.style.scrollPaddingTop = `calc(4rem + ${notices.offsetHeight}px)`);
  new ResizeObserver(keepClear).observe(notices);
  main.addEventListener("focusin", ({ target }) => {
    if (target.matches(":focus-visible:not([tabindex='-1'])") && isTabbing) target.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  let isTabbing = false;
  addEventListener("keydown", (event) => (isTabbing = event.key === "Tab"), true);
  addEventListener("keyup", () => (isTabbing = false), true);

  history.scrollRestoration = "manual";
  addEventListener("scroll", () => view?.element.hasAttribute("aria-busy") || scrolls.set(routeUrl(), scrollY));
  loadGame().then(
    () => {
      addEventListener("popstate", open);
      open();
      if (!isReport) follow();
    },
    (error) => fill(main, failure(error)),
  );
})();
