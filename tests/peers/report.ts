async function post(path, body) {
  await fetch(path, { method: 'POST', body });
}

export const postLog = (text) => post('/log', text);
export const postFile = (name, content) => post(`/file/${name.replace(/[^\w.]+/g, '-')}`, content);
export const postDone = () => post('/done');
