"""Rebuilds the first-name table, lexicons/en/RELEASE/names.tsv.

Run from evaluate/, with the packages in this folder's requirements.txt installed:

    python -m training.name_table --novels DIR --wordnet DIR --vectors DIR --output FILE

Three model-labelled lists steer the build:

- pairs.tsv: well-known pairs of each origin. They fix gender, origin and spelling, and seed the origin
  model. A pair is split up if only one of its names is ambiguous.
- origins.tsv: each origin's region, its Faker locales, and a weight that makes up for how thinly the
  international counts cover it.
- labels.tsv: keys to omit or keep whatever the counts say, unisex names, and places, months and firms.
"""
