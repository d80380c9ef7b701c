"""The base of every request, and the types of fields that several share."""

from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from .. import replies
from ..notation import read_label, read_name, read_title

MAX_SAFE_INTEGER = 2**53 - 1
STANDINGS_SHOWN, LISTED = 100, 50

RequestId = int | str
Seq = Annotated[int, Field(ge=0, le=MAX_SAFE_INTEGER)]
Top = Annotated[int, Field(ge=0, le=STANDINGS_SHOWN)]
Key = Annotated[str, Field(max_length=64)]
VariantId = Annotated[str, AfterValidator(lambda text: text.strip().lower())]
Title = Annotated[str, AfterValidator(read_title)]
Label = Annotated[str, AfterValidator(read_label)]
Instant = Annotated[int, Field(ge=0, le=MAX_SAFE_INTEGER)]
TypedSecret = Annotated[str, Field(max_length=128)]
Audience = Literal["public", "link", "nobody"]
Reaction = Literal["applause", "gasp", "groan", "think"]
ReportReason = Literal["name", "title", "cheating"]
Name = Annotated[str, AfterValidator(read_name)]
Pace = Literal["easy", "fair", "quick"]
DealNumber = Annotated[int, Field(ge=1, le=2**31 - 1)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    reply: ClassVar[type[replies.Ok]] = replies.Ok
    type: str
    id: RequestId
    """An integer or a string of your choice, which the reply repeats."""
