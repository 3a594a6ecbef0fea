// Turns days since 1970 into dates, through many divisions by constants.
// LAUNCH: --block 64 rand:i32:64:-700000..2900000 out:i32:256
// EXPECT: map(tuple, rows(arg1, 4)) == [(day.year, day.month, day.day, day.isoweekday())
//   for day in (datetime.date(1970, 1, 1) + datetime.timedelta(count) for count in arg0)]
#include <cuda/std/chrono>

__global__ void run(const int* counts, int4* out) {
  namespace chrono = cuda::std::chrono;
  const chrono::sys_days day{chrono::days{counts[threadIdx.x]}};
  const chrono::year_month_day date{day};
  out[threadIdx.x] = make_int4(int{date.year()}, unsigned{date.month()}, unsigned{date.day()},
                               chrono::weekday{day}.iso_encoding());
}
