from functools import partial

from django.http import FileResponse, HttpRequest
from django.views.decorators.http import require_GET

from campaign.drawing.viewing import View
from campaign.seats import access
from campaign.web import zones
from campaign.web.downloads import ZIP, file_name, large_download
from campaign.web.transfers import long_job
from campaign.writes.registry import AT_THE_TABLE
from world.vault import writing


@long_job()
@require_GET
@access.seated(AT_THE_TABLE)
def journal(request: HttpRequest, view: View) -> FileResponse:
    """All that the seat may see, or with `?for=group` only what a table screen may."""
    ending = ".mc-journal.zip" if view.is_mc else ".my-journal.zip"
    if "for" in request.GET:
        view, ending = view.for_the_group, ".journal.zip"
    write = partial(writing.as_zip, view)
    with zones.of_the_reader(request):
        return large_download(request, write, ZIP, file_name(view.campaign.name, ending))
