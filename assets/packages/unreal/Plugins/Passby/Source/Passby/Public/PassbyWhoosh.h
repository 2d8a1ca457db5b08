#pragma once

#include "CoreMinimal.h"
#include "PassbyCore/passby_whoosh.h"
#include "PassbyMovingSound.h"

#include "PassbyWhoosh.generated.h"

class UPassbyBake;

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FPassbyFired);

/**
 * Plays a baked pass so that its peak lands on the closest point to the listener.
 * Add it to the bullet or the arrow. It plays through the Audio Component that it is under, or else makes its own.
 * The attenuation is used only for a dry bake, as any other has its level and pan in it.
 */
UCLASS(ClassGroup = Audio, meta = (BlueprintSpawnableComponent))
class PASSBY_API UPassbyWhoosh : public UPassbyMovingSound
{
	GENERATED_BODY()

public:
	/** The sound, with its variations. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Passby")
	TObjectPtr<UPassbyBake> Bake;

	/** A pass that stays further from the listener than this many metres is silent. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Passby", meta = (ClampMin = "0"))
	double Radius = 10;

	/** A pass that is slower than this many m/s is silent. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Passby", meta = (ClampMin = "0"))
	double MinSpeed = 5;

	/** The least time in seconds from one closest point to the start of the next sound. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Passby", meta = (ClampMin = "0"))
	double Cooldown = 0.5;

	/** A pass has started to play. */
	UPROPERTY(BlueprintAssignable, Category = "Passby")
	FPassbyFired OnFired;

	virtual void BeginPlay() override;
	virtual void ResetMotion() override;

protected:
	virtual UAudioComponent* FindAudio() override;
	virtual void Step(const passby::Frame& Frame) override;
	virtual bool IsPlaced() const override;

private:
	passby::Whoosh Whoosh;
};
