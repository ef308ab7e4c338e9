"""What the monkey reports."""

import logging


class Failure(Exception):
    def __init__(self, kind, detail):
        super().__init__(f"{kind}: {detail}")
        self.kind = kind


class Complaints(logging.Handler):
    """No fault is injected, so even a warning means that Discord refused something."""

    def __init__(self):
        super().__init__(logging.WARNING)
        self.seen = []

    def emit(self, record):
        error = record.exc_info and record.exc_info[1]
        trace, place = error and error.__traceback__, record.name
        while trace:
            if "/bot/" in (file := trace.tb_frame.f_code.co_filename):
                place = f"bot/{file.split('/bot/')[-1]}:{trace.tb_lineno}"
            trace = trace.tb_next
        if error or record.name.startswith("bot"):
            self.seen.append(Failure(f"logged at {place}", f"{record.getMessage()} {error!r}"))
