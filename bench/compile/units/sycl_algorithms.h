// SYCL as applications write it, with buffers, reductions and group algorithms from its headers.

#include <sycl/sycl.hpp>

template <typename T, typename Op>
void reduce_and_scan(sycl::queue& queue, sycl::buffer<T>& data, sycl::buffer<T>& total) {
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor values(data, handler, sycl::read_write);
    handler.parallel_for(sycl::nd_range<1>(data.size(), 128), sycl::reduction(total, handler, Op()),
                         [=](sycl::nd_item<1> item, auto& result) {
                           T& mine = values[item.get_global_id()];
                           result.combine(mine);
                           mine = sycl::inclusive_scan_over_group(item.get_group(), mine, Op());
                         });
  });
}

#define FOR_EACH_OPERATION(T)                                                                        \
  template void reduce_and_scan<T, sycl::plus<T>>(sycl::queue&, sycl::buffer<T>&, sycl::buffer<T>&); \
  template void reduce_and_scan<T, sycl::maximum<T>>(sycl::queue&, sycl::buffer<T>&, sycl::buffer<T>&);

FOR_EACH_OPERATION(short)
FOR_EACH_OPERATION(int)
FOR_EACH_OPERATION(float)
FOR_EACH_OPERATION(double)
