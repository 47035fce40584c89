"""A certificate with which a server's page is encrypted."""

import ssl
from pathlib import Path
from typing import NamedTuple, Never

from cryptography import x509

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.common.limits import MIB
from qtgames.storage.files import read_file


class Certificate(NamedTuple):
    context: ssl.SSLContext
    names: list[str]
    """The host names and addresses that it is for."""


class KeyNeeded(BadFile):
    """The certificate's file does not hold its key too."""


def read_certificate(path: Path, key: Path | None = None) -> Certificate:
    """Both are PEM files. Raises ``BadFile``."""
    data, key_path = read_file(path, MIB), key or path
    try:
        own = x509.load_pem_x509_certificates(data)[0]
    except ValueError:
        raise BadFile(_("{path} holds no certificate in PEM form.").format(path=path)) from None
    if b"PRIVATE KEY-----" not in read_file(key_path, MIB):
        sentence = _("{path} holds no private key in PEM form. Give the key's file too.")
        raise KeyNeeded(sentence.format(path=key_path))

    def password() -> Never:
        raise BadFile(_("The key in {path} is locked with a password.").format(path=key_path))

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(path, key, password)
    except ssl.SSLError as error:
        sentence = _("The key in {key} cannot be used with the certificate in {path}: {cause}.")
        cause = (error.reason or str(error)).replace("_", " ").lower()
        raise BadFile(sentence.format(key=key_path, path=path, cause=cause)) from None
    return Certificate(context, _names_in(own))


def _names_in(certificate: x509.Certificate) -> list[str]:
    try:
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except x509.ExtensionNotFound:
        return []
    addresses = names.get_values_for_type(x509.IPAddress)
    return [*names.get_values_for_type(x509.DNSName), *map(str, addresses)]
