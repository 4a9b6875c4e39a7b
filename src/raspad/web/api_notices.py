"""Routes for notices."""

from fastapi import APIRouter

router = APIRouter(tags=["notices"])
