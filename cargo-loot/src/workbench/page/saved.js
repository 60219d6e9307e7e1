// The answers that a report holds.
const askSaved = () => Promise.reject({ needs_server: true });
