"""A loopback server for a model's zip, which can misbehave as real ones do."""

import contextlib
import http.server
import io
import threading
import zipfile


def model_zip(content=b"sound", folder="vosk-model/"):
    """Laid out like a model, though Vosk could not load it."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in ("am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst"):
            archive.writestr(zipfile.ZipInfo(folder + name), content)  # undated, so repeatable
    return packed.getvalue()


@contextlib.contextmanager
def serving(content, status=200, cut_after=None, length=None, stall=False):
    finished = threading.Event()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_response(status)
            self.send_header("Content-Length", str(length or len(content)))
            self.end_headers()
            self.wfile.write(content[:cut_after])
            if stall:
                finished.wait()

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.asked = []
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            finished.set()
            server.shutdown()
