// Tells the tests what this machine has, without any of Ballast's code.
//   probe devices        prints two lines for each OpenCL device: its platform and its name
//   probe library NAME   exits with 0 if the library can be loaded
#include <CL/cl.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
static int loads(const char* name) { return LoadLibraryA(name) != NULL; }
#else
#include <dlfcn.h>
static int loads(const char* name) { return dlopen(name, RTLD_LAZY) != NULL; }
#endif

enum { max_count = 64, max_name = 1024 };

static int print_devices(void) {
  cl_platform_id platforms[max_count];
  cl_uint platform_count = 0;
  if (clGetPlatformIDs(max_count, platforms, &platform_count) != CL_SUCCESS) return 0;
  for (cl_uint p = 0; p < platform_count && p < max_count; ++p) {
    cl_device_id devices[max_count];
    cl_uint device_count = 0;
    if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, max_count, devices, &device_count) != CL_SUCCESS) continue;
    for (cl_uint d = 0; d < device_count && d < max_count; ++d) {
      char platform[max_name];
      char name[max_name];
      if (clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, max_name, platform, NULL) != CL_SUCCESS) return 1;
      if (clGetDeviceInfo(devices[d], CL_DEVICE_NAME, max_name, name, NULL) != CL_SUCCESS) return 1;
      printf("%s\n%s\n", platform, name);
    }
  }
  return 0;
}

int main(int argc, char** argv) {
  if (argc == 2 && strcmp(argv[1], "devices") == 0) return print_devices();
  if (argc == 3 && strcmp(argv[1], "library") == 0) return !loads(argv[2]);
  fputs("usage: probe devices | probe library NAME\n", stderr);
  return 2;
}
