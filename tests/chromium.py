"""Starts the system's Chromium, without the parts of it that a page does not need."""

import shutil

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
FEATURES_OFF = [
    # Each new window would start three more processes, and load its address bar in two of them.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's own. These call on outside services,
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PreconnectToSearch"),
    # and these get in its way.
    *("AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades"),
    *("PaintHolding", "ThirdPartyStoragePartitioning"),
]


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=CHROMIUM,
        args=[
            *("--disable-gpu", "--disable-software-rasterizer", "--disable-quic"),
            f"--disable-features={','.join(FEATURES_OFF)}",
        ],
        # Real browsers have it on.
        ignore_default_args=["--disable-back-forward-cache"],
    )
