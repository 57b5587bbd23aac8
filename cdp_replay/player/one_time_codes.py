"""The codes of an authenticator app, from the `otpauth://` address in its QR code.

Only codes that go by the time are made. A secret that is a code already is typed as it is, each time.
"""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable

import trio

from cdp_replay.store.used_codes import take_code

_MARGIN = 0.1
"""A code with less than this share of its period left could lapse on its way to the site."""


def is_seed_address(value: str) -> bool:
    return value.strip().lower().startswith("otpauth://")


class Authenticator:
    def __init__(self, address: str) -> None:
        """A ValueError says what is wrong, as the end of a sentence. It never quotes the address."""
        import pyotp

        try:
            with warnings.catch_warnings(action="ignore"):  # Of a short seed, which is the site's choice.
                codes = pyotp.parse_uri(address.strip())
            self._key = codes.byte_secret()
        except (ValueError, TypeError):
            raise ValueError(
                "is not an authenticator's address. Give the text of its QR code: otpauth://totp/NAME?secret=BASE32"
            ) from None
        if not isinstance(codes, pyotp.TOTP) or codes.interval < 1 or not self._key:
            raise ValueError("is not for codes that go by the time. Give an otpauth://totp/ address.")
        self._codes, self.seed = codes, codes.secret

    async def next_code(self, on_wait: Callable[[float], object], clock: Callable[[], float] = time.time) -> str:
        """The current code, or the next that nobody has typed."""
        period = self._codes.interval
        while True:
            number, gone = divmod(clock(), period)
            if gone < period * (1 - _MARGIN) and take_code(self._key, period, int(number)):
                return self._codes.generate_otp(int(number))
            on_wait(period - gone)
            await trio.sleep(period - gone)
