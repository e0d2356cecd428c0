"""The application: one game after another, and seeing that none is lost unsaved."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen

from patience_fast._play.dialogs import Ask, Confirm
from patience_fast._play.saved import SaveFile, write_sitting
from patience_fast._play.screen import GameScreen
from patience_fast._play.sitting import Sitting
from patience_fast._values.errors import ParseError

_Next = Callable[[], None]
if sys.platform == "win32":
    _ENDING_SIGNALS = (signal.SIGINT, signal.SIGBREAK)
else:
    _ENDING_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
_SECONDS_TO_END = 5


class PlayApp(App[None]):
    TITLE = "patience-fast"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, sitting: Sitting, resumed_from: Path | None = None) -> None:
        super().__init__()
        self.game = GameScreen(sitting)
        self.file = SaveFile(resumed_from)
        # Real cards took some typing, so their opening is worth saving too.
        is_typed = sitting.has_real_cards and resumed_from is None
        self._saved_turns = None if is_typed else list(sitting.turns)

    @property
    def is_saved(self) -> bool:
        """Whether the game is as it was when dealt, resumed or last saved."""
        return self.game.sitting.turns == self._saved_turns

    def on_load(self) -> None:
        """Before the terminal is made raw: a signal must not leave it so."""
        if self.is_headless:
            return
        loop = asyncio.get_running_loop()
        for number in _ENDING_SIGNALS:
            if signal.getsignal(number) is signal.SIG_IGN:
                continue
            if sys.platform == "win32":  # whose loop takes no signal handlers
                signal.signal(
                    number, lambda n, _: loop.call_soon_threadsafe(self._end_by_signal, n)
                )
            else:
                loop.add_signal_handler(number, self._end_by_signal, number)

    def _end_by_signal(self, number: int) -> None:
        if sys.platform != "win32":  # a terminal that has gone may never take the last output
            signal.alarm(_SECONDS_TO_END)
        self.game.stop_helping()
        self.exit(return_code=128 + number)

    def on_mount(self) -> None:
        self.push_screen(self.game)

    async def action_quit(self) -> None:
        while isinstance(self.screen, ModalScreen):
            self.pop_screen()
        self._offer_to_save(then=self.exit)

    def action_save(self) -> None:
        self._ask_where(then=lambda: None)

    def action_new_deal(self) -> None:
        if self.game.sitting.has_real_cards:
            self.game.say("To follow another game with real cards, quit and start again.")
        else:
            self._offer_to_save(then=self._deal_again)

    def _deal_again(self) -> None:
        self.game.take_up(Sitting.dealt(self.game.sitting.table.game, None))
        self.file, self._saved_turns = SaveFile(), []

    def _offer_to_save(self, then: _Next) -> None:
        """Goes on only if the game is safe, or not wanted."""

        def answered(wants_saving: bool | None) -> None:
            if wants_saving:
                self._ask_where(then)
            elif wants_saving is not None:
                then()

        self.game.stop_helping()
        if self.is_saved or self.game.sitting.table.is_won:
            then()
        else:
            self.push_screen(Confirm("Save this game first?"), answered)

    def _ask_where(self, then: _Next) -> None:
        self.game.stop_helping()
        sitting = self.game.sitting
        stem = "-".join([sitting.table.game.name, *sitting.deal.split()[:1]])
        offered = str(self.file.path or f"{stem}.patience")
        self.push_screen(Ask("Save to which file?", _read_path, offered), partial(self._save, then))

    def _save(self, then: _Next, path: Path | None, overwrite: bool = False) -> None:
        if path is None:
            self.game.say("Not saved.")
            return
        try:
            self.file.save(path, write_sitting(self.game.sitting), overwrite=overwrite)
        except FileExistsError:
            self.push_screen(
                Confirm(f"{path} holds something else. Replace it?"),
                lambda yes: self._save(then, path if yes else None, overwrite=True),
            )
        except OSError as error:
            self.game.say(f"Not saved: {error.strerror}: {path}")
        else:
            self._saved_turns = list(self.game.sitting.turns)
            self.game.say(f"Saved to {path}.")
            then()


def _read_path(text: str) -> Path:
    if not text.strip() or not text.isprintable():
        raise ParseError("Type the name of a file.")
    try:
        os.fsencode(text)
        return Path(text.strip()).expanduser()
    except UnicodeEncodeError as error:
        raise ParseError(f"A file's name must be in {error.encoding} here.") from None
    except RuntimeError:
        raise ParseError("There is no such home folder.") from None
