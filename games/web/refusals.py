"""A refusal that a page's view raises becomes an error page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts.refusals import NOT_FOUND, UNAUTHORIZED, Refusal


class RefusalPages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        if error.code in (NOT_FOUND, UNAUTHORIZED):
            return render(request, "404.html", status=404)
        context = {"detail": error.detail}
        response = render(request, "web/problem.html", context, status=error.code.status)
        if wait := error.extra.get("retry_after"):
            response["Retry-After"] = wait
        return response
