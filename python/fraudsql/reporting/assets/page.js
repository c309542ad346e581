"use strict";

const embedded = JSON.parse(document.getElementById("embedded").textContent);
const views = {};

// Vega groups rows in plain objects, where a feature named "constructor" would find a function.
function asKey(value) {
  return typeof value === "string" && value in Object.prototype ? value + "\u200b" : value;
}

function toRows(columns) {
  const names = Object.keys(columns);
  return (columns[names[0]] ?? []).map((_, place) =>
    Object.fromEntries(names.map((name) => [name, asKey(columns[name][place])])),
  );
}

// Vega opens a tooltip when a pointer moves, and a finger that taps doesn't.
function openTooltipsOnTap(view) {
  view.addEventListener("click", (event, item) => view.tooltip()(null, event, item, item?.tooltip));
}

function closeTooltip() {
  document.getElementById("vg-tooltip-element")?.classList.remove("visible");
}

async function drawFigure(name, { spec, panels }) {
  const options = { renderer: "svg", actions: false, config: embedded.config };
  const places = document.getElementById(name).querySelectorAll(".chart");
  for (const [number, columns] of panels.entries()) {
    const filled = { ...spec, datasets: { rows: toRows(columns) } };
    views[name] = (await vegaEmbed(places[number], filled, options)).view;
    openTooltipsOnTap(views[name]);
  }
  // Lets the browser paint, so that the top of the page can be read while the rest is drawn.
  await new Promise((resume) => setTimeout(resume));
}

function connectComparison() {
  const menu = document.getElementById("compared");
  if (!menu) return;
  const compare = () => {
    for (const name of ["precision-recall", "roc"]) {
      views[name].signal("compared", menu.value).runAsync();
    }
  };
  menu.addEventListener("change", compare);
  compare();
}

async function drawPage() {
  for (const [name, figure] of Object.entries(embedded.figures)) {
    // One chart that fails must not take the others with it.
    await drawFigure(name, figure).catch(console.error);
  }
  addEventListener("pointerdown", closeTooltip);
  connectComparison();
  connectThreshold();
  document.body.dataset.drawn = "true";
}

drawPage();
