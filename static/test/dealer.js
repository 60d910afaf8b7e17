// The real rules and the real filter, which browsertest serves.

const socket = new WebSocket(`ws://${location.host}/dealer`);
const waiting = [];
socket.onmessage = ({ data }) => waiting.shift().resolve(JSON.parse(data));
socket.onclose = () => waiting.splice(0).forEach(({ reject }) => reject(new Error("the dealer has gone")));
await new Promise((resolve) => (socket.onopen = resolve));

export function ask(request) {
  socket.send(JSON.stringify(request));
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}
