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

async function drawFigure(name, { spec, panels }) {
  const options = { renderer: "svg", actions: false, config: embedded.config };
  const places = document.getElementById(name).querySelectorAll(".chart");
  for (const [number, columns] of panels.entries()) {
    const filled = { ...spec, datasets: { rows: toRows(columns) } };
    views[name] = (await vegaEmbed(places[number], filled, options)).view;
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

function reading(name, value) {
  if (value === null) return "\u2013";
  const style = ["recall", "precision"].includes(name) ? "percent" : "decimal";
  const maximumFractionDigits = style === "percent" || value < 10 ? 1 : 0;
  return value.toLocaleString("en", { style, maximumFractionDigits });
}

function connectThreshold() {
  const menu = document.getElementById("threshold-detector");
  if (!menu) return;
  const slider = document.getElementById("threshold-step");
  const charts = [views["threshold-recall"], views["threshold-cost"]].filter(Boolean);
  let choices;

  const show = () => {
    const choice = choices[slider.valueAsNumber];
    const text = Number(choice.threshold) + (choice.is_own ? " (its own threshold)" : "");
    document.getElementById("threshold-value").value = text;
    slider.setAttribute("aria-valuetext", text);
    for (const output of document.querySelectorAll("[data-reading]")) {
      output.value = reading(output.dataset.reading, choice[output.dataset.reading]);
    }
    for (const view of charts) view.signal("step", choice.step).resize().runAsync();
  };
  const reset = () => {
    choices = toRows(embedded.choices[menu.value]);
    for (const view of charts) view.data("rows", toRows(embedded.choices[menu.value]));
    slider.max = choices.length - 1;
    slider.value = choices.findIndex((choice) => choice.is_own);
    show();
  };
  slider.addEventListener("input", show);
  menu.addEventListener("change", reset);
  document.getElementById("threshold-reset").addEventListener("click", reset);
  reset();
}

async function drawPage() {
  for (const [name, figure] of Object.entries(embedded.figures)) {
    // One chart that fails must not take the others with it.
    await drawFigure(name, figure).catch(console.error);
  }
  connectComparison();
  connectThreshold();
  document.body.dataset.drawn = "true";
}

drawPage();
