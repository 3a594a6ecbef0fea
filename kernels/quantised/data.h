#pragma once

// For the device and the host alike.
namespace quantised {

constexpr int kItems = 64;  // A team of four for each row.
constexpr int kRowsInGroup = kItems / 4;
constexpr int kBlockLength = 32;

// A block of weights has a scale in half precision, and so is aligned only to two bytes.
struct Block8 {
  unsigned short scale;
  unsigned short pairs[kBlockLength / 2];  // Of signed bytes.
};

// The low nibbles are the first 16 weights, and the high ones the rest.
struct Block4 {
  unsigned short scale;
  unsigned char nibbles[kBlockLength / 2];
};

struct Activations {
  float scale;
  short sum;                         // Of the bytes.
  unsigned words[kBlockLength / 4];  // Of signed bytes.
};

}  // namespace quantised
