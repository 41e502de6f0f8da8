"""What makes the site an app that installs and plays offline: its manifest and service worker."""

from fastapi import APIRouter

router = APIRouter(include_in_schema=False)
