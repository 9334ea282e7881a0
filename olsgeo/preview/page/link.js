// The line to the server.

const LOST = "The preview has stopped. Run olsgeo preview again, and this page will carry on.";

export class Link {
  #socket;
  #answer = null;

  /** `onOffer` hears what there is to show: on connecting, and whenever a file is saved. */
  constructor(onOffer) {
    this.#socket = new WebSocket(`ws://${location.host}/frames`);
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if ("offer" in message) onOffer(message);
      else this.#answer(message);
    };
    this.closed = new Promise((resolve) => (this.#socket.onclose = resolve)).then(() => {
      this.#answer?.({ error: LOST });
      onOffer({ error: LOST });
    });
  }

  /** One at a time. */
  ask(wish) {
    if (this.#socket.readyState !== WebSocket.OPEN) return { error: LOST };
    this.#socket.send(JSON.stringify(wish));
    return new Promise((resolve) => (this.#answer = resolve));
  }
}

/** Throws the server's own explanation. */
export async function post(path, body) {
  const response = await fetch(path, { method: "POST", body }).catch(() => {
    throw new Error(LOST);
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}
