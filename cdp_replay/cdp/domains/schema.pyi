"""The Schema domain. Written by `python -m protocol`; do not edit."""

from typing import TypedDict

from cdp_replay.cdp.messages import Command

class Domain(TypedDict):
    name: str
    version: str

class GetDomainsResult(TypedDict):
    domains: list[Domain]

def get_domains() -> Command[GetDomainsResult]: ...
