// The colours and shapes that both views use.

/** @import { Burst, Colour, Pen, Sent } from "./types.js" */

/** @type {Colour} */
export const NIGHT = [8, 13, 24];
/** @type {Colour} */
export const NEON = [111, 216, 242];
/** @type {Colour} */
export const WHITE = [255, 255, 255];
export const LAMP = "#fff1c9";

const NAME_EMS = 9;

/**
 * That of their card, made bright enough for a dark maze. Whoever has left is pale.
 * @param {Sent} sent
 * @param {string} name
 * @returns {Colour}
 */
export function colourOf({ colours }, name) {
  const card = colours.find(([other]) => other === name)?.[1] ?? "#d5deea";
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => Number(`0x${card.substr(at, 2)}`));
  const gain = 240 / Math.max(red, green, blue);
  return [red * gain, green * gain, blue * gain];
}

/**
 * @param {Colour} colour
 * @param {number} [light] Under 1 is darker. What is too bright to show whitens it.
 */
export function css(colour, light = 1, opacity = 1) {
  const spare = Math.max(0, Math.max(...colour) * light - 255);
  return `rgba(${colour.map((part) => Math.min(255, part * light + spare) | 0)},${opacity})`;
}

/**
 * @param {Pen} pen
 * @param {string | CanvasGradient} style
 * @param {number[]} corners Each x is followed by its y.
 */
export function polygon(pen, style, ...corners) {
  pen.beginPath();
  for (let at = 0; at < corners.length; at += 2) pen.lineTo(corners[at] ?? 0, corners[at + 1] ?? 0);
  pen.fillStyle = style;
  pen.fill();
}

/** @type {(pen: Pen, style: string | CanvasGradient, x: number, y: number, across: number, down?: number) => void} */
export const disc = (pen, style, x, y, across, down = across) => {
  pen.beginPath();
  pen.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  pen.fillStyle = style;
  pen.fill();
};

/**
 * @param {Pen} pen
 * @param {string | CanvasGradient} style
 * @param {[x: number, y: number, width: number, height: number]} area
 */
export function box(pen, style, area, radius = 0) {
  pen.beginPath();
  if (radius && pen.roundRect) pen.roundRect(...area, radius);
  else pen.rect(...area);
  pen.fillStyle = style;
  pen.fill();
}

/**
 * @param {CanvasGradient} gradient
 * @param {[number, string][]} stops
 */
export function shaded(gradient, ...stops) {
  for (const stop of stops) gradient.addColorStop(...stop);
  return gradient;
}

/**
 * Runs `draw` about another origin and at another scale.
 * @type {(pen: Pen, x: number, y: number, scale: number, draw: () => void) => void}
 */
export const about = (pen, x, y, scale, draw) => {
  pen.save();
  pen.transform(scale, 0, 0, scale, x, y);
  draw();
  pen.restore();
};

/** @type {(pen: Pen, colour: Colour, radius: number, opacity?: number) => void} */
export const glow = (pen, colour, radius, opacity = 1) => {
  const tone = (/** @type {number} */ share) => css(colour, 1, share * opacity);
  const light = pen.createRadialGradient(0, 0, 0, 0, 0, radius);
  shaded(light, [0, tone(0.85)], [0.3, tone(0.42)], [0.65, tone(0.1)], [1, tone(0)]);
  disc(pen, light, 0, 0, radius);
};

/**
 * A flash at the origin, and sparks that fly out to a radius of 1.
 * @param {Pen} pen
 * @param {Burst} burst
 */
export function burst(pen, { colour, fatal, age }) {
  const left = 1 - age;
  const reach = 1 - 0.75 * left ** 3;
  glow(pen, colour, reach, left);
  glow(pen, WHITE, left / 2, left);
  for (let spark = 0; spark < 12; spark += fatal ? 1 : 2) {
    about(pen, 0, 0, reach * (1 - 0.14 * (spark % 3)), () => {
      pen.rotate(radians(12 + 30 * spark));
      polygon(pen, css(colour, 1.35, left), 0, 1, 0.035, 0.85, 0, 0.55, -0.035, 0.85);
    });
  }
}

/** A name on a dark pill, which reads against any part of the maze. */
export class Tag {
  /**
   * @param {Pen} pen
   * @param {{name: string, colour: Colour}} owner
   * @param {number} size
   */
  constructor(pen, { name, colour }, size) {
    pen.font = `600 ${size}px system-ui, sans-serif`;
    const letters = [...name];
    this.text = name;
    while (pen.measureText(this.text).width > NAME_EMS * size && letters.pop()) {
      this.text = `${letters.join("")}…`;
    }
    this.pen = pen;
    this.colour = colour;
    this.width = pen.measureText(this.text).width + size;
    this.height = size * 1.4;
    this.left = this.top = 0;
  }

  /**
   * On this point, or as near to it as the view allows.
   * @param {number} x
   * @param {number} y
   * @param {{width: number, height: number}} view
   */
  stand(x, y, view) {
    this.left = Math.max(0, Math.min(x - this.width / 2, view.width - this.width));
    this.top = Math.max(0, Math.min(y - this.height, view.height - this.height));
    return this;
  }

  /** @param {Tag} other */
  covers(other) {
    const beside = this.left > other.left + other.width || other.left > this.left + this.width;
    return !beside && Math.abs(this.top - other.top) < this.height;
  }

  draw() {
    const { pen, left, top, width, height } = this;
    box(pen, css(NIGHT, 1, 0.74), [left, top, width, height], height / 2);
    pen.fillStyle = css(this.colour, 1.25);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillText(this.text, left + width / 2, top + height * 0.54);
  }
}

/** @param {number} degrees */
export function radians(degrees) {
  return (degrees * Math.PI) / 180;
}
