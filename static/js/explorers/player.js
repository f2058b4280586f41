// Advances a slider by itself, one step at a time, until it ends or the student steps in.

const STEP_MS = 350;

export class Player {
  #timer;
  #button;
  #slider;

  constructor(explorer) {
    this.explorer = explorer;
  }

  toggle(slider, button) {
    if (this.#button) {
      this.stop();
      return;
    }
    this.#button = button;
    this.#slider = slider;
    button.textContent = "Pause";
    if (slider.position >= slider.last) this.explorer.assign({ [slider.name]: slider.valueAt(0) });
    else this.explorer.advance(slider, 1);
    this.#timer = setInterval(() => {
      if (!this.explorer.advance(slider, 1)) this.stop();
    }, STEP_MS);
  }

  /** Stops if it is moving this parameter, whose box each step would write over. */
  stopIfMoving(name) {
    if (this.#slider?.name === name) this.stop();
  }

  stop() {
    clearInterval(this.#timer);
    if (this.#button) this.#button.textContent = "Play";
    this.#button = undefined;
  }
}
