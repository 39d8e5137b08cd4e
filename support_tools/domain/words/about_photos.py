"""What a shopper reads about adding photos."""

from support_tools.domain.words.phrases import phrase

PHOTOS_HELP = phrase("A photo helps our team with {reference}. You can add up to {count}, and only our team sees them.")
PHOTOS_ADDED = phrase("Our team has these photos with {reference}.")
ADD_PHOTOS = phrase("Add photos")
ADDING_PHOTO = phrase("Adding your photo…")
PHOTO_ADDED = phrase("Our team has your photo.")
YOUR_PHOTO = phrase("Your photo")
PHOTO_REFUSED = {
    "not_a_photo": phrase("We can only take photos, as JPEG, PNG or WebP. A screenshot of a photo works too."),
    "too_large": phrase(
        "A photo can have up to {megabytes} MB and {megapixels} megapixels. Please send a smaller one."
    ),
    "too_many": phrase("This request has as many photos as we can take."),
    "no_request": phrase("This chat has no open request that takes photos."),
    "not_now": phrase("Your photo was not added. Please try again in a few minutes."),
}
