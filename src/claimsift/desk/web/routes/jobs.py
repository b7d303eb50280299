"""The progress of uploads."""

from dataclasses import dataclass

from fastapi import APIRouter

from claimsift.desk.jobs import Job
from claimsift.desk.web.parameters import TheDesk

router = APIRouter(prefix="/jobs", tags=["Uploads"])


@dataclass(frozen=True)
class JobList:
    jobs: list[Job]


@router.get("")
async def list_jobs(desk: TheDesk) -> JobList:
    """Those that are waiting or running and the last hundred that ended, oldest first."""
    return JobList(desk.jobs.all())


@router.get("/{job}")
async def get_job(job: str, desk: TheDesk) -> Job:
    return desk.jobs.get(job)


@router.post("/{job}/release")
async def release_job(job: str, desk: TheDesk) -> Job:
    """Read a file that was sent with `hold`. After two minutes unreleased, it is thrown away."""
    return desk.jobs.release(job)


@router.delete("/{job}", status_code=204)
async def cancel_job(job: str, desk: TheDesk) -> None:
    """It stops at its next step and stores nothing, unless it is past its last."""
    desk.jobs.cancel(job)
