from typing import Any

import segno
from django import template
from django.conf import settings
from django.template.context import Context
from django.utils.safestring import SafeString

from scorekeeper.common.addresses import on_loopback, reachable_url

register = template.Library()


@register.simple_tag(takes_context=True)
def full_url(context: Context, path: str) -> str:
    return reachable_url(context["request"], path)


@register.filter
def qr_code(url: str) -> SafeString:
    return SafeString(segno.make_qr(url).svg_inline(omitsize=True, svgclass="qr", light="#fff"))


@register.inclusion_tag("parts/link.html", takes_context=True)
def link_to_share(context: Context, path: str) -> dict[str, Any]:
    """Show a link as a QR code and as text, with buttons to copy and send it."""
    return {"url": reachable_url(context["request"], path), "local": links_are_local(context)}


@register.simple_tag(takes_context=True)
def links_are_local(context: Context) -> bool:
    return on_loopback(context["request"]) and not (settings.LAN_URL or settings.PUBLIC_URL)
