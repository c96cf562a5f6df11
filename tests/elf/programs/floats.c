/* Arithmetic in both precisions, every comparison, and conversions. */
#include "system.h"

volatile double zero = 0;
double samples[] = {0.0, -0.0, 1.5, -2.5, 0.1, 1e9, -2147483648.5, 3e-310, 1e300, 0, 0};

enum {
    SAMPLES = sizeof samples / sizeof *samples
};

double root(double x)
{
    double guess = x;
    for (int i = 0; i < 30; i++)
        guess = (guess + x / guess) / 2;
    return guess;
}

float sine(float x)
{
    float sum = 0, term = x;
    for (int n = 1; n < 20; n += 2) {
        sum += term;
        term *= -x * x / (float)((n + 1) * (n + 2));
    }
    return sum;
}

double dot(const double *a, const float *b, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[count - 1 - i] - (a[i] > b[i] ? a[i] : -b[i]);
    return sum;
}

void compare(double a, double b)
{
    float x = (float)a, y = (float)b;
    print_hex((uint32_t)((a < b) | (a <= b) << 1 | (a == b) << 2 | (a != b) << 3 | !(a > b) << 4 |
                         !(a >= b) << 5 | __builtin_isunordered(a, b) << 6 |
                         __builtin_islessgreater(a, b) << 7 | (x < y) << 8 | !(x <= y) << 9 |
                         (x == y) << 10 | __builtin_isgreater(x, y) << 11));
}

int main(void)
{
    samples[SAMPLES - 2] = 1 / zero;
    samples[SAMPLES - 1] = zero / zero;
    float singles[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        double a = samples[i];
        singles[i] = sine((float)i / 3);
        print_double(singles[i]);
        print_double(root(i + 2));
        print_double(dot(samples, singles, i));
        print_double(__builtin_fabs(a));
        print_double(0xfffffff0U - (uint32_t)i);
        if (a > -2147483649.0 && a < 2147483648.0)
            print_int((int32_t)a);
        print_hex((uint32_t)(i * 4e8));
        for (int j = 0; j < SAMPLES; j++) {
            double b = samples[j];
            compare(a, b);
            print_double(a * b + a);
            print_double((float)a / (float)b - (float)b);
        }
        print_char('\n');
    }
    return 0;
}
