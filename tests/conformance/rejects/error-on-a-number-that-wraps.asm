# The number wraps to a negative one, which is an error as well as a warning of ours.
        .data
        .space  6442450944
