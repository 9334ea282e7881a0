// Flat shapes onto a canvas, at the screen's own resolution. It knows nothing of regression.

export class Painter {
  #context;
  #glyphs = new Map();
  #picture = null;
  #colours;

  constructor(canvas) {
    this.#context = canvas.getContext("2d", { alpha: false });
    const fit = () => {
      const { width, height } = canvas.getBoundingClientRect();
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
      if (this.#picture) this.#paint();
    };
    new ResizeObserver(fit).observe(canvas);
    onDensityChange(fit);
  }

  show(picture, colours) {
    for (const [number, curves] of Object.entries(picture.glyphs)) {
      this.#glyphs.set(Number(number), outline(curves));
    }
    this.#picture = picture;
    this.#colours = colours;
    this.#paint();
  }

  #paint() {
    const context = this.#context;
    const [width, height] = this.#picture.page;
    context.setTransform(context.canvas.width / width, 0, 0, context.canvas.height / height, 0, 0);
    context.globalAlpha = 1;
    context.fillStyle = this.#colours.background;
    context.fillRect(0, 0, width, height);
    context.lineCap = context.lineJoin = "round";
    for (const shape of this.#picture.shapes) {
      context.globalAlpha = shape.opacity;
      context.fillStyle = context.strokeStyle = this.#colours[shape.role];
      if (shape.kind === "words") this.#write(shape);
      else draw[shape.kind](context, shape);
    }
  }

  #write({ place: [x, baseline, size], pieces, role }) {
    const context = this.#context;
    const scale = size / this.#picture.em;
    for (const [number, indent, ownRole] of pieces) {
      context.save();
      context.transform(scale, 0, 0, scale, x + size * indent, baseline);
      context.fillStyle = this.#colours[ownRole ?? role];
      context.fill(this.#glyphs.get(number));
      context.restore();
    }
  }
}

// Each shape is one path, so that where it overlaps itself it is no darker, as in the video.
const draw = {
  stroke(context, { lines, width }) {
    trace(context, lines);
    context.lineWidth = width;
    context.stroke();
  },
  fill(context, { lines }) {
    trace(context, lines);
    context.fill();
  },
  discs(context, { centres, radius }) {
    context.beginPath();
    for (const [x, y] of centres) {
      context.moveTo(x + radius, y);
      context.arc(x, y, radius, 0, 2 * Math.PI);
    }
    context.fill();
  },
};

function trace(context, lines) {
  context.beginPath();
  for (const line of lines) {
    context.moveTo(line[0], line[1]);
    for (let i = 2; i < line.length; i += 2) context.lineTo(line[i], line[i + 1]);
  }
}

/** From cubic curves of eight numbers each. */
function outline(curves) {
  const path = new Path2D();
  for (let i = 0; i < curves.length; i += 8) {
    const [x, y, ...rest] = curves.slice(i, i + 8);
    if (x !== curves[i - 2] || y !== curves[i - 1]) path.moveTo(x, y);
    path.bezierCurveTo(...rest);
  }
  return path;
}

/** As when the window is moved from a laptop's screen to the projector. */
function onDensityChange(listener) {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
    "change",
    () => {
      listener();
      onDensityChange(listener);
    },
    { once: true },
  );
}
