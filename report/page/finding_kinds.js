// Each kind of finding: its mark on the map, and its pictures of the finding and its callsite.
/* global objectPictures, temporaryPictures, growthPictures, copyPictures, unusedPictures,
   duplicatePictures */
/* exported FINDING_KINDS */

const FINDING_KINDS = {
    "boxed-array": {look: {shape: "square", colour: "purple"}, pictures: objectPictures},
    "linked-nodes": {look: {shape: "diamond", colour: "purple"}, pictures: objectPictures},
    "small-objects": {look: {shape: "cross", colour: "purple"}, pictures: objectPictures},
    "temporaries": {look: {shape: "star", colour: "blue"}, pictures: temporaryPictures},
    "linear-growth": {look: {shape: "triangle", colour: "orange"}, pictures: growthPictures},
    "geometric-growth": {look: {shape: "wedge", colour: "green"}, pictures: growthPictures},
    "copies": {look: {shape: "pair", colour: "blue"}, pictures: copyPictures},
    "unused-capacity": {look: {shape: "frame", colour: "orange"}, pictures: unusedPictures},
    "duplicates": {look: {shape: "bars", colour: "green"}, pictures: duplicatePictures},
};
