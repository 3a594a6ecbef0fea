#pragma once

#include "../portable/portable.h"

// Small matrices, whose loops are all unrolled so that every element is a value of its own.
namespace kalman {

template <int Rows, int Columns>
struct Matrix {
  double at[Rows][Columns];
};

template <int Rows, int Columns, typename Element>
DEVICE Matrix<Rows, Columns> matrix_of(Element element) {
  Matrix<Rows, Columns> made;
  UNROLL for (int i = 0; i < Rows; ++i) {
    UNROLL for (int j = 0; j < Columns; ++j) made.at[i][j] = element(i, j);
  }
  return made;
}

template <int Rows, int Columns>
DEVICE Matrix<Rows, Columns> operator+(const Matrix<Rows, Columns>& a, const Matrix<Rows, Columns>& b) {
  return matrix_of<Rows, Columns>([&](int i, int j) INLINE { return a.at[i][j] + b.at[i][j]; });
}

template <int Rows, int Columns>
DEVICE Matrix<Rows, Columns> operator-(const Matrix<Rows, Columns>& a, const Matrix<Rows, Columns>& b) {
  return matrix_of<Rows, Columns>([&](int i, int j) INLINE { return a.at[i][j] - b.at[i][j]; });
}

template <int Rows, int Inner, int Columns>
DEVICE Matrix<Rows, Columns> operator*(const Matrix<Rows, Inner>& a, const Matrix<Inner, Columns>& b) {
  return matrix_of<Rows, Columns>([&](int i, int j) INLINE {
    double sum = a.at[i][0] * b.at[0][j];
    UNROLL for (int k = 1; k < Inner; ++k) sum += a.at[i][k] * b.at[k][j];
    return sum;
  });
}

template <int Rows, int Columns>
DEVICE Matrix<Columns, Rows> transposed(const Matrix<Rows, Columns>& a) {
  return matrix_of<Columns, Rows>([&](int i, int j) INLINE { return a.at[j][i]; });
}

template <int Rows, int Columns, int AllRows, int AllColumns>
DEVICE Matrix<Rows, Columns> corner(const Matrix<AllRows, AllColumns>& a) {
  return matrix_of<Rows, Columns>([&](int i, int j) INLINE { return a.at[i][j]; });
}

// From its upper triangle, so that the lower one need never be computed.
template <int Size>
DEVICE Matrix<Size, Size> symmetric(const Matrix<Size, Size>& a) {
  return matrix_of<Size, Size>([&](int i, int j) INLINE { return a.at[gpu::min(i, j)][gpu::max(i, j)]; });
}

template <int Size>
DEVICE Matrix<Size, 1> column_of(const GLOBAL double* values) {
  return matrix_of<Size, 1>([&](int i, int) INLINE { return values[i]; });
}

template <int Size>
DEVICE Matrix<Size, Size> plus_diagonal(Matrix<Size, Size> a, const GLOBAL double* values) {
  UNROLL for (int i = 0; i < Size; ++i) a.at[i][i] += values[i];
  return a;
}

DEVICE Matrix<2, 2> inverse(const Matrix<2, 2>& a) {
  const double scale = 1 / ((a.at[0][0] * a.at[1][1]) - (a.at[0][1] * a.at[1][0]));
  return {{{a.at[1][1] * scale, -a.at[0][1] * scale}, {-a.at[1][0] * scale, a.at[0][0] * scale}}};
}

}  // namespace kalman
