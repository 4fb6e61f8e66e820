// Runs the controller under Pyodide. The page has fetched the runtime's files, and checked their hashes.

// Python compiles each module of its zipped library twice, which is a third of its start.
const COMPILE_ONCE = `
import zipimport
def once(path, source, compile=zipimport._compile_source, done={}):
    return done.pop(path, None) or done.setdefault(path, compile(path, source))
zipimport._compile_source = once`;

const START = `
import base64, bz2, importlib, json, os
files = json.loads(bz2.decompress(base64.b85decode(source.replace(".", "<").replace(",", "#"))))
for folder in {os.path.dirname(name) or "." for name in files}:
    os.makedirs(folder, exist_ok=True)
for name, text in files.items():
    with open(name, "wb", buffering=0) as file:
        file.write(text.encode())
importlib.invalidate_caches()
from engine.words import speaking
from pbem.page.controller import Controller
from pbem.page.excerpt import Excerpt
from pbem.page.record import Record
def explain(state):
    return importlib.import_module("pbem.computer").explain(state)
words = Excerpt(json.loads(files["words.json"])) if "words.json" in files else None
controller = Controller(Record.from_json(json.loads(record)), explain if os.path.exists("pbem/computer") else None)
def answer(request):
    with speaking(words):
        return json.dumps(controller.click(**json.loads(request)))
answer`;

async function start({ files, source, record }) {
  // Not by way of a Blob, which WebKit does not let this worker read.
  const module = (name) => import(`data:text/javascript;charset=utf-8,${encodeURIComponent(new TextDecoder().decode(files[name]))}`);
  // Pyodide gets the files that were checked, and no others.
  self.fetch = async (url) => new Response(files[String(url).split("/").pop()], { headers: { "Content-Type": "application/wasm" } });
  const [{ loadPyodide }, assembly] = await Promise.all([module("pyodide.mjs"), module("pyodide.asm.mjs")]);
  const fsInit = async (disk, { sitePackages }) => disk.writeFile(`${sitePackages}/sitecustomize.py`, COMPILE_ONCE);
  const pyodide = await loadPyodide({ indexURL: "https://runtime.invalid/", createPyodideModule: assembly.default, fsInit });
  return pyodide.runPython(START, { globals: pyodide.toPy({ source, record }) });
}

let controller;
onmessage = async ({ data, ports: [port] }) => {
  try {
    if (data.files) controller = await start(data);
    port.postMessage({ answer: data.files ? null : controller(data) });
  } catch (error) {
    port.postMessage({ error: String(error).trim().split("\n").pop() });
  }
};
